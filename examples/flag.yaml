# A flag flies from a pole in a gusty wind.
billow: 1
duration: 5
air: {wind: [8, 0, 0.8], gust: 0.3}
bodies:
  - name: flag
    type: cloth
    mesh: {grid: [48, 32], size: [1.5, 1]}
    fabric: {density: 110 g/m2, stretch: 2000, shear: 20, bending: 3e-5, thickness: 1 mm}
    rotation: [90, 0, 0]
    position: [0.775, 1.7, 0]
    color: "#c22f45"
    pins:
      - box: [[0, 1.1, -0.1], [0.03, 2.3, 0.1]]  # the edge next to the pole
  - name: pole
    type: collider
    shape: {cylinder: {radius: 2 cm, length: 2.3}}
    position: [0, 1.15, 0]
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
