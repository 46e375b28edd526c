#!/usr/bin/env python
from armybuilder.cli import main

if __name__ == "__main__":
    main()
