"""Right in every Python 3. Both modules load libraries of machine code."""
import math
import random

print(math.sqrt(random.choice([float(input())])))
