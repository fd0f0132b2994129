"""The four figures of Eppstein's "Faster Evaluation of Subtraction Games", on subtract-a-square."""

import numpy as np
import pandas as pd

import grundy
from common import Experiment, agree

experiment = Experiment(__doc__)
values_below, cold_below = (2**16, 2**20) if experiment.quick else (2**24, 2**30)

# Figure 1: the first heap of each value.
saved = experiment.run(f"seq squares --to {values_below - 1} --records", "squares_records.csv")
records = pd.read_csv(saved)
firsts = {int(value): int(heap) for value, heap in zip(records.grundy, records.heap, strict=True)}
experiment.b_file("b297963.txt", "The first heap of value n in subtract-a-square", firsts)
agree("The first records", records.heap[:8].tolist(), [0, 1, 4, 25, 28, 29, 75, 103])
growth = grundy.power_law(records.heap, records.grundy)
print(f"Records up to {records.grundy.max()}: {growth}")
title = "Record values of subtract-a-square"
picture = grundy.plot(records, kind="growth", x="heap", y="grundy", title=title)
picture.save(experiment.figures / "squares_records.png")

# Figure 2: how many cold heaps lie below each cube.
cold = grundy.heaps("squares", cold_below - 1, keep="cold", outcomes=True).heap.to_numpy()
cubes = np.array([root**3 for root in range(1, 1024) if root**3 < cold_below])
counts = pd.DataFrame({"heaps": cubes, "cold": np.searchsorted(cold, cubes)})
counts.to_csv(experiment.data / "squares_cold.csv", index=False)
density = grundy.power_law(counts.heaps, counts.cold)
print(f"{len(cold):,} cold heaps: {density}")
title = "Cold heaps of subtract-a-square"
picture = grundy.plot(counts, kind="growth", x="heaps", y="cold", title=title)
picture.save(experiment.figures / "squares_cold.png")

# Figures 3 and 4: the last three digits of the cold heaps.
rows = [
    (base, place, digit, int(count))
    for base in (5, 7, 13)
    for place in (1, 2, 3)
    for digit, count in enumerate(np.bincount(cold // base ** (place - 1) % base, minlength=base))
]
digits = pd.DataFrame(rows, columns=["base", "place", "digit", "cold"])
digits.to_csv(experiment.data / "squares_digits.csv", index=False)
for base, table in digits.groupby("base"):
    title = f"Digits of the cold heaps in base {base}, by place from the right"
    picture = grundy.plot(table, kind="scatter", x="digit", y="cold", color="place", title=title)
    picture.save(experiment.figures / f"squares_base_{base}.png")

if not experiment.quick:
    agree("The exponent of the records", round(growth.exponent, 3), 0.351)
    agree("The cold count", [round(it, 10) for it in density], [0.8972443379, 0.6983543142])
