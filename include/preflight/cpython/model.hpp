#pragma once

// CPython's configuration for any version and platform, without Python.h and without a system call.
#include <preflight/core/build_error.hpp> // first, since compilers print the chain of includes with each error

#include <preflight/config/diff.hpp>
#include <preflight/config/merge.hpp>
#include <preflight/cpython/model/diagnose.hpp>
#include <preflight/cpython/model/explain.hpp>
#include <preflight/cpython/model/plan.hpp>
#include <preflight/cpython/model/presets.hpp>
#include <preflight/cpython/model/sub_interpreter.hpp>
#include <preflight/read/words.hpp>
