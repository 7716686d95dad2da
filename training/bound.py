"""How much any play could win without seeing the stock: `python -m training.bound`. Takes 1 GB."""

from training.__main__ import run

if __name__ == "__main__":
    print(run("bound.c").decode(), end="")
