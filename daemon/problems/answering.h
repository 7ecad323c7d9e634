// What readers ask of an open problem. Each needs the errand's problem and line.
#pragma once

#include "daemon/problems/errand.h"

namespace goband {

// Puts it afresh.
void show_problem(Errand& errand);
void show_line(Errand& errand);
void show_solution(Errand& errand);
// May throw NotReady.
void judge_answer(Errand& errand, const std::vector<WrittenMove>& written);

// Needs no problem.
void list_latest_problems(Errand& errand);

}  // namespace goband
