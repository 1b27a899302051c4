# A cloth falls over a ball and settles into folds.
billow: 1
duration: 3
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [64, 64], size: [1.1, 1.1]}
    fabric: cotton
    position: [0, 0.85, 0]
    rotation: [0, 25, 0]
    friction: 0.5
    color: "#c8452f"
  - {name: ball, type: collider, shape: {sphere: 0.25}, position: [0, 0.35, 0], friction: 0.5}
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
