from typing import Final
from librt.vecs import vec
from mypy_extensions import i64
import os
import json
_k = json.loads(os.environ.get("K", "{}"))
K: Final = vec[float]([0.0] * 32)
def setk(i: i64, v: float) -> None:
    K[i] = v
for _i, _v in {0: 0.0, 1: 30, 2: 30, 3: 1, 4: 1, 5: 0, 6: 256, 7: 30}.items():
    setk(_i, float(_v))
