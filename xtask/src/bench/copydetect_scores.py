"""Writes copydetect's score for each pair, with its default settings."""

import sys
from pathlib import Path

from copydetect import CopyDetector


def main(solutions: str, starter: str, out: str) -> None:
    detector = CopyDetector(
        test_dirs=[solutions], boilerplate_dirs=[starter], silent=True
    )
    detector.run()
    names: list[str] = [Path(it).stem for it in detector.test_files]
    rows: list[str] = ["a,b,score"]
    for a, one in enumerate(names):
        for b, other in enumerate(names[:a]):
            # It shows a pair if either share is over its threshold.
            score: float = max(detector.similarity_matrix[a, b])
            rows.append(f"{one},{other},{score}")
    Path(out).write_text("\n".join(rows))


main(*sys.argv[1:])
