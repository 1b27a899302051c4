# A sheet dropped on its edge folds into a heap.
billow: 1
duration: 3
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [64, 64], size: [1, 1]}
    fabric: {preset: cotton, thickness: 2 mm}
    position: [0, 0.6, 0]
    rotation: [85, 0, 4]
    color: "#d99a2b"
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
