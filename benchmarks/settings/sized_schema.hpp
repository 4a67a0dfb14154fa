#pragma once

#include <preflight/preflight.hpp>

namespace pf = preflight;

// `sized` has FIELDS fields, which is 10, 100 or 1000. Each has a derived flag and a derived variable.
#ifndef FIELDS
#define FIELDS 10
#endif

#define INTEGER(name) pf::field<name, int>("An integer").defaults_to(1).range(0, 100)
#define TEXT(name) pf::field<name, pf::text>("Some text").defaults_to("none")
#define FIELDS_10(p)                                                                                                   \
    INTEGER(p "0"), INTEGER(p "1"), INTEGER(p "2"), INTEGER(p "3"), INTEGER(p "4"), INTEGER(p "5"), TEXT(p "6"),       \
        TEXT(p "7"), pf::field<p "8", bool>("A switch"), pf::field<p "9", pf::list<pf::text>>("A list")
#define FIELDS_100(p)                                                                                                  \
    FIELDS_10(p "0"), FIELDS_10(p "1"), FIELDS_10(p "2"), FIELDS_10(p "3"), FIELDS_10(p "4"), FIELDS_10(p "5"),        \
        FIELDS_10(p "6"), FIELDS_10(p "7"), FIELDS_10(p "8"), FIELDS_10(p "9")
#define FIELDS_1000(p)                                                                                                 \
    FIELDS_100(p "0"), FIELDS_100(p "1"), FIELDS_100(p "2"), FIELDS_100(p "3"), FIELDS_100(p "4"), FIELDS_100(p "5"),  \
        FIELDS_100(p "6"), FIELDS_100(p "7"), FIELDS_100(p "8"), FIELDS_100(p "9")
#define FIELDS_OF(count) FIELDS_##count("option_")
#define EXPANDED(count) FIELDS_OF(count)

inline constexpr auto sized = pf::schema(pf::derive_flags, pf::derive_variables("APP_"),
                                         pf::field<"port", int>("The one that is read"), EXPANDED(FIELDS));
