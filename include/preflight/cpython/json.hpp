#pragma once

// Opt-in, with nlohmann-json: machine files, and explanations as JSON. It needs no Python.h.
#include <preflight/cpython/json/explanation.hpp>
#include <preflight/cpython/json/load_machine.hpp>
#include <preflight/cpython/json/save_machine.hpp>
#include <preflight/cpython/model/recorder.hpp>
