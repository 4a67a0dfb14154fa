#pragma once

// The framework, with nothing of Python in it.
#include <preflight/core/build_error.hpp> // first, since compilers print the chain of includes with each error

#include <preflight/config/check.hpp>
#include <preflight/config/diff.hpp>
#include <preflight/config/merge.hpp>
#include <preflight/config/nest.hpp>
#include <preflight/load.hpp>
#include <preflight/render/explain.hpp>
#include <preflight/render/markdown.hpp>
#include <preflight/render/stages.hpp>
#include <preflight/stages/run.hpp>
