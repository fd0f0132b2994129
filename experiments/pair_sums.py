"""Flammenkamp's map: for {a,b,c} with c fixed, which pair sum is the period?"""

import pandas as pd

import grundy
from common import Experiment, agree

experiment = Experiment(__doc__)
c: int = 61 if experiment.quick else 211

sweep = f"sweep a,b,{c} --for a=1..{c - 2} --for b=a+1..{c - 1}"
table = pd.read_csv(experiment.run(sweep, "pair_sums.csv"))
sums = {"a+b": table.a + table.b, "a+c": table.a + c, "b+c": table.b + c}

table["period_is"] = "other"
for total in sums.values():
    table.loc[total % table.period == 0, "period_is"] = "a divisor of a sum"
for name, total in sums.items():
    table.loc[total == table.period, "period_is"] = name
print(table.period_is.value_counts().to_string())

strays = table[(table.period_is == "other") & (table.a + table.b != c)]
agree("Periods that divide no pair sum, with c != a + b", len(strays), 0)
title = f"Which pair sum is the period of {{a,b,{c}}}"
picture = grundy.plot(table, kind="map", x="a", y="b", color="period_is", title=title)
picture.save(experiment.figures / "pair_sums.png")
