#pragma once

// Everything for embedding CPython: the model, and the bridge to the libpython that the program links.
#include <preflight/cpython/embed/python.hpp> // first, as Python.h asks

#include <preflight/core/build_error.hpp> // early, since compilers print the chain of includes with each error

#pragma push_macro("minor") // the <sys/types.h> of NetBSD defines it
#undef minor
#include <preflight/cpython/embed/defaults.hpp>
#include <preflight/cpython/embed/raw.hpp>
#include <preflight/cpython/embed/start.hpp>
#include <preflight/cpython/model.hpp>
#pragma pop_macro("minor")
