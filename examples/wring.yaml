# A strip is wrung into a cord by its ends, and unwound again.
billow: 1
duration: 6.5
gravity: [0, 0, 0]
bodies:
  - name: strip
    type: cloth
    mesh: {grid: [81, 21], size: [1, 0.25]}
    fabric: {density: 0.2, stretch: 600, shear: 15, bending: 1e-5, thickness: 2 mm}
    drag: 2
    color: "#2a9d8f"
    pins:
      # Each end makes a whole turn, and gives way as the cord shortens.
      - box: [[-0.501, -1, -1], [-0.499, 1, 1]]
        keyframes:
          - {time: 0}
          - {time: 3, rotation: [-360, 0, 0], position: [0.06, 0, 0]}
          - {time: 6, rotation: [0, 0, 0], position: [0, 0, 0]}
      - box: [[0.499, -1, -1], [0.501, 1, 1]]
        keyframes:
          - {time: 0}
          - {time: 3, rotation: [360, 0, 0], position: [-0.06, 0, 0]}
          - {time: 6, rotation: [0, 0, 0], position: [0, 0, 0]}
