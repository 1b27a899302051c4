# A sheet held by two corners swings down and hangs.
billow: 1
duration: 4
bodies:
  - name: sheet
    type: cloth
    mesh: {grid: [64, 64], size: [1, 1]}
    fabric: silk
    position: [0, 1.25, 0]
    color: "#2f6fb0"
    pins:
      # The corners draw together a little, so that the sheet hangs in swags.
      - vertices: [0]
        keyframes: [{time: 0}, {time: 1.5, position: [0.1, 0, 0]}]
      - vertices: [63]
        keyframes: [{time: 0}, {time: 1.5, position: [-0.1, 0, 0]}]
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
