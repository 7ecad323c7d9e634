#pragma once

namespace goband {

constexpr const char* problem_tables = R"sql(
)sql";

}  // namespace goband
