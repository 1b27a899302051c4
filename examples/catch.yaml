# A cloth pinned at its corners catches a heavy ball.
billow: 1
duration: 3
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [41, 41], size: [1, 1]}
    position: [0, 0.6, 0]
    color: "#2a9d8f"
    pins:
      # The corners move inward, so that the sheet sags into a bowl.
      - {vertices: [0], keyframes: [{time: 0}, {time: 0.4, position: [0.08, 0, 0.08]}]}
      - {vertices: [40], keyframes: [{time: 0}, {time: 0.4, position: [-0.08, 0, 0.08]}]}
      - {vertices: [1640], keyframes: [{time: 0}, {time: 0.4, position: [0.08, 0, -0.08]}]}
      - {vertices: [1680], keyframes: [{time: 0}, {time: 0.4, position: [-0.08, 0, -0.08]}]}
  - name: ball
    type: rigid
    shape: {sphere: 0.1}
    density: 250  # about 1 kg
    position: [0.06, 1.3, 0.03]
    color: "#e76f51"
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
