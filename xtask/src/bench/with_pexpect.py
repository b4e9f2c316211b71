"""Replays the benchmark's cases through pexpect, with its delays off."""

import json
import sys

import pexpect


def play(program: str, typed: list[str], printed: list[str]) -> None:
    child = pexpect.spawn(program, echo=False, encoding="utf-8")
    child.delaybeforesend = None
    child.delayafterread = None
    child.ptyproc.delayafterclose = 0
    for turn, due in enumerate(printed):
        child.expect_exact(due.replace("\n", "\r\n"))
        if turn < len(typed):
            child.sendline(typed[turn])
    child.expect(pexpect.EOF)
    child.wait()
    child.close()


def main(program: str, cases_file: str) -> None:
    with open(cases_file, encoding="utf-8") as cases:
        for case in json.load(cases):
            play(program, case["typed"], case["printed"])


if __name__ == "__main__":
    main(*sys.argv[1:])
