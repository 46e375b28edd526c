import sys

from scripts.benchmarks import (
    building,
    community,
    crashing,
    crawling,
    factions,
    importing,
    loading,
    measuring,
    pairing,
    printing,
    scaling,
    uploading,
)

PARTS = {
    "print": printing,
    "builder": building,
    "load": loading,
    "import": importing,
    "crash": crashing,
    "scale": scaling,
    "community": community,
    "factions": factions,
    "crawler": crawling,
    "uploads": uploading,
    "pairing": pairing,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    print(f"== {name}", flush=True)
    PARTS[name].run()
sys.exit(bool(measuring.missed))
