#include "harness/model/route.h"

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

constexpr std::string_view kRouteNames[] = {"graph", "aclnn", "aclnn-hand", "direct"};

constexpr RouteTraits kRouteTraits[] = {
    {.keeps_absent_slots = false,
     .parses_compile_info = true,
     .starts_atomic = true,
     .capacity_follows_kernel = true,
     .capacity_bytes = 16384,
     .max_workspaces = 16},
    {.keeps_absent_slots = true,
     .parses_compile_info = false,
     .starts_atomic = false,
     .capacity_follows_kernel = true,
     .capacity_bytes = 8192,
     .max_workspaces = 20},
    {.keeps_absent_slots = false,
     .parses_compile_info = true,
     .starts_atomic = false,
     .capacity_follows_kernel = false,
     .capacity_bytes = 800 * 1024,
     .max_workspaces = 64},
    // No runtime limits a direct launch, so it gets the most that any gives.
    {.keeps_absent_slots = false,
     .parses_compile_info = false,
     .starts_atomic = false,
     .capacity_follows_kernel = false,
     .capacity_bytes = 800 * 1024,
     .max_workspaces = 64},
};

}  // namespace

const RouteTraits& TraitsOf(Route route) { return kRouteTraits[static_cast<size_t>(route)]; }

bool CallFacts::Has(Route route) const { return std::ranges::find(routes, route) != routes.end(); }

std::string ToString(Route route) { return NameOfEnum(route, kRouteNames); }
Route ParseRoute(std::string_view name) { return ParseEnum<Route>("route", name, kRouteNames); }

}  // namespace tilecheck
