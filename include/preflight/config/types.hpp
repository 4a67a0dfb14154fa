#pragma once

// The field types beyond bool, integers, text and paths.
#include <preflight/config/types/bytes.hpp>
#include <preflight/config/types/custom.hpp>
#include <preflight/config/types/duration.hpp>
#include <preflight/config/types/enumeration.hpp>
#include <preflight/config/types/lists.hpp>
#include <preflight/config/types/real.hpp>
#include <preflight/config/types/standard.hpp>
