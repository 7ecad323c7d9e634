#pragma once

namespace goband {

constexpr const char* club_tables = R"sql(
)sql";

}  // namespace goband
