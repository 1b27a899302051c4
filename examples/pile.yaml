# A sheet dropped on its corner folds into a heap.
billow: 1
duration: 3
camera: {position: [0.9, 1.15, 1.9], target: [0, 0.2, 0]}
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [64, 64], size: [1, 1]}
    fabric: {density: 0.2, stretch: 600, shear: 15, bending: 4e-5, thickness: 2 mm}
    position: [0, 0.72, 0]
    rotation: [80, 0, 30]
    color: "#d99a2b"
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
