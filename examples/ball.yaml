# A cloth falls over a ball and settles into folds.
billow: 1
duration: 3
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [64, 64], size: [1.2, 1.2]}
    fabric: {preset: denim, thickness: 2 mm}
    position: [0, 0.95, 0]
    rotation: [0, 10, 0]
    friction: 0.5
    color: "#c8452f"
  - {name: ball, type: collider, shape: {sphere: 0.25}, position: [0, 0.58, 0], friction: 0.5}
  - name: post
    type: collider
    shape: {cylinder: {radius: 3 cm, length: 0.34}}
    position: [0, 0.17, 0]
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
