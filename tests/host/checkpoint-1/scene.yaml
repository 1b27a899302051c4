frames: 2
fps: 10
air: {density: 0}
bodies:
  - {name: sheet, type: cloth, mesh: sheet.obj}
