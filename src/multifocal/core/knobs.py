from typing import Final
from librt.vecs import vec
from mypy_extensions import i64
import os
import json
_k = json.loads(os.environ.get("K", "{}"))
K: Final = vec[float]([0.0] * 48)
def setk(i: i64, v: float) -> None:
    K[i] = v
for _i, _v in {0: 0.1, 1: 3, 2: 5, 3: 0, 4: 5, 5: 0.5, 6: 256, 7: 5, 9:0.5, 10:1.0001, 11:0.5, 12:0.67, 15:0, 14:100, 18:3, 19:1, 21:0.5, 22:0.5, 23:3, 26:0, 30:1, 31:1, 32:1, 33:2, 34:0, 35:1, 36:0, 37:0, 38:1}.items():
    setk(_i, float(_v))
