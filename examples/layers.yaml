# Three sheets fall on a spinning ball, and friction winds them up.
billow: 1
duration: 3
bodies:
  - &sheet
    name: lower
    type: cloth
    mesh: {grid: [40, 40], size: [1, 1]}
    fabric: {density: 0.2, stretch: 600, shear: 15, bending: 4e-5, thickness: 2 mm}
    friction: 0.5
    position: [0, 0.65, 0]
    color: "#2f6fb0"
  - {<<: *sheet, name: middle, position: [0, 0.68, 0], rotation: [0, 30, 0], color: "#d99a2b"}
  - {<<: *sheet, name: upper, position: [0, 0.71, 0], rotation: [0, 60, 0], color: "#c8452f"}
  - name: ball
    type: collider
    shape: {sphere: 0.25}
    position: [0, 0.35, 0]
    friction: 0.5
    motion: {spin: [0, 40 rpm, 0]}
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}, friction: 0.1}
