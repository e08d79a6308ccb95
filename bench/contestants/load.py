"""pandas reads the table, with ids as categories and times as dates."""
import json
import sys
import time

import pandas as pd

began = time.perf_counter()
table = pd.read_csv(sys.argv[1], dtype=dict.fromkeys(["learner", "item", "concept"], "category"))
if "time" in table:
    table["time"] = pd.to_datetime(table["time"], format="ISO8601")
print(json.dumps({"seconds": time.perf_counter() - began, "quality": len(table)}))
