#!/bin/sh
# Stands in for the archiver in a type check. For Windows the `cc` crate copies
# the library that it asked for, so there has to be one, however empty.
for word; do
    case $word in -out:*) : >"${word#-out:}" ;; esac
done
