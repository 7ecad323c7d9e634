#pragma once

namespace goband {

constexpr const char* archive_tables = R"sql(
)sql";

}  // namespace goband
