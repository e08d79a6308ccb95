"""pandas reads the table, with ids as categories."""
import json
import sys
import time

import pandas as pd

began = time.perf_counter()
table = pd.read_csv(sys.argv[1], dtype=dict.fromkeys(["learner", "item", "concept"], "category"))
print(json.dumps({"seconds": time.perf_counter() - began, "quality": len(table)}))
