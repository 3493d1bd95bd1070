"""Usage: python3 -m generator HEADER_FOLDER PACKAGE_FOLDER"""

import sys
from pathlib import Path

from . import rules
from .headers import read_api
from .module import Module

headers, package = map(Path, sys.argv[1:])
api, names = Module(read_api(headers, set(rules.LEFT_OUT))).texts()
(package / "_api.py").write_text(api, encoding="utf-8")
(package / "_names.py").write_text(names, encoding="utf-8")
