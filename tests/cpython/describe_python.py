"""Prints what Meson needs in order to build against the Python that runs this, one value on each line."""

import sys
import sysconfig
from pathlib import Path

name = str(sysconfig.get_config_var("LDVERSION"))
library = Path(sysconfig.get_config_var("LIBDIR"), f"libpython{name}.so")
print(name, sysconfig.get_config_var("INCLUDEPY"), library if library.exists() else "", sys.executable, sep="\n")
