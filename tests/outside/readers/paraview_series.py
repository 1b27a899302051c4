"""Runs inside ParaView: what it finds in a .pvd."""

import json
import sys
from pathlib import Path

from paraview import servermanager, simple

path = Path(sys.argv[-1])
reader = simple.OpenDataFile(json.loads(path.read_text())["pvd"])
answer = {"times": list(reader.TimestepValues), "frames": []}
for time in answer["times"]:
    reader.UpdatePipeline(time)
    grid = servermanager.Fetch(reader)
    answer["frames"].append([grid.GetPoint(i) for i in range(grid.GetNumberOfPoints())])
cells = (grid.GetCell(i) for i in range(grid.GetNumberOfCells()))
answer["faces"] = [[cell.GetPointId(i) for i in range(cell.GetNumberOfPoints())] for cell in cells]
answer["arrays"] = reader.PointData.keys()
path.write_text(json.dumps(answer))
