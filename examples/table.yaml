# A round tablecloth settles on a round table.
billow: 1
duration: 3
bodies:
  - name: tablecloth
    type: cloth
    mesh: {disc: 0.8, rings: 36}
    fabric: cotton
    position: [0, 0.85, 0]
    color: "#7b5ea7"
  - name: top
    type: collider
    shape: {cylinder: {radius: 0.42, length: 4 cm}}
    position: [0, 0.73, 0]
    color: &wood "#8a6242"
  - name: leg
    type: collider
    shape: {cylinder: {radius: 4 cm, length: 0.68}}
    position: [0, 0.37, 0]
    color: *wood
  - name: foot
    type: collider
    shape: {cylinder: {radius: 0.22, length: 3 cm}}
    position: [0, 0.015, 0]
    color: *wood
  - {name: ground, type: collider, shape: {plane: [0, 1, 0]}}
