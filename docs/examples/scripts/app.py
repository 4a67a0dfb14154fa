"""What the example host runs."""

import sys

print(f"Python {sys.version.split()[0]} is running, from {sys.prefix}")
print(f"optimize={sys.flags.optimize} isolated={sys.flags.isolated} argv={sys.argv[1:]}")
