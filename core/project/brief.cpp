#include "core/project/brief.h"

#include "core/project/design.h"

#include <QObject>

namespace cw {
namespace {

Fields<Brief> joined(Fields<Brief> first, const Fields<Brief>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

const Fields<Brief>& Brief::actionFields() {
    static const Fields<Brief> table{
        {&Brief::playback,
         {.key = "playback",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "Whether the action repeats; by default as is usual for it"),
          .label = QT_TRANSLATE_NOOP("Options", "Plays"),
          .choices = {{"auto", QT_TRANSLATE_NOOP("Options", "As is usual")},
                      {"loop", QT_TRANSLATE_NOOP("Options", "In a loop")},
                      {"once", QT_TRANSLATE_NOOP("Options", "Once")}}}},
        {&Brief::tempo,
         {.key = "tempo",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "How fast it moves"),
          .label = QT_TRANSLATE_NOOP("Options", "Tempo"),
          .choices = {{"slow", QT_TRANSLATE_NOOP("Options", "Slow")},
                      {"natural", QT_TRANSLATE_NOOP("Options", "Natural")},
                      {"brisk", QT_TRANSLATE_NOOP("Options", "Brisk")}}}},
        {&Brief::amount,
         {.key = "motion",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "How much it moves; less keeps it closer to the still"),
          .label = QT_TRANSLATE_NOOP("Options", "Motion"),
          .choices = {{"subtle", QT_TRANSLATE_NOOP("Options", "Subtle")},
                      {"moderate", QT_TRANSLATE_NOOP("Options", "Moderate")},
                      {"bold", QT_TRANSLATE_NOOP("Options", "Bold")}}}},
        {&Brief::camera,
         {.key = "camera",
          .placeholder = "KIND",
          .help = QT_TRANSLATE_NOOP("Options", "Locked, with the action on the spot, or following it as it travels"),
          .label = QT_TRANSLATE_NOOP("Options", "Camera"),
          .choices = {{"locked", QT_TRANSLATE_NOOP("Options", "Locked")},
                      {"follow", QT_TRANSLATE_NOOP("Options", "Following")}}}},
        {&Brief::details,
         {.key = "details",
          .placeholder = "TEXT",
          .help = QT_TRANSLATE_NOOP("Options", "More about this action, such as \"swings the axe overhead\""),
          .label = QT_TRANSLATE_NOOP("Options", "Details")}},
        {&Brief::seconds,
         {.key = "seconds",
          .placeholder = "N",
          .help = QT_TRANSLATE_NOOP("Options", "The clip is the model's shortest that lasts at least this long"),
          .least = 1,
          .most = 30,
          .label = QT_TRANSLATE_NOOP("Options", "At least")}},
    };
    return table;
}

const Fields<Brief>& Brief::clipFields() {
    static const Fields<Brief> table = joined(
        {{&Brief::action,
          {.key = "action",
           .placeholder = "NAME",
           .help = QT_TRANSLATE_NOOP("Options", "What the character does: a preset such as walk, or your own words"),
           .label = QT_TRANSLATE_NOOP("Options", "Action")}},
         {&Brief::facing,
          {.key = "facing",
           .placeholder = "DIRECTION",
           .help = QT_TRANSLATE_NOOP("Options", "The way that it faces on the screen"),
           .label = QT_TRANSLATE_NOOP("Options", "Direction"),
           .choices = {{"e", QT_TRANSLATE_NOOP("Options", "East (right)")},
                       {"se", QT_TRANSLATE_NOOP("Options", "South-east")},
                       {"s", QT_TRANSLATE_NOOP("Options", "South (front)")},
                       {"sw", QT_TRANSLATE_NOOP("Options", "South-west")},
                       {"w", QT_TRANSLATE_NOOP("Options", "West (left)")},
                       {"nw", QT_TRANSLATE_NOOP("Options", "North-west")},
                       {"n", QT_TRANSLATE_NOOP("Options", "North (back)")},
                       {"ne", QT_TRANSLATE_NOOP("Options", "North-east")}}}},
         {&Brief::road,
          {.key = "road",
           .placeholder = "KIND",
           .help = QT_TRANSLATE_NOOP("Options", "What the model is given to work from"),
           .label = QT_TRANSLATE_NOOP("Options", "Made"),
           .choices = {{"still", QT_TRANSLATE_NOOP("Options", "From the still")},
                       {"text", QT_TRANSLATE_NOOP("Options", "From text only")},
                       {"end", QT_TRANSLATE_NOOP("Options", "To an end frame")},
                       {"drive", QT_TRANSLATE_NOOP("Options", "By a driving clip")}}}},
         {&Brief::count,
          {.key = "count",
           .placeholder = "N",
           .help = QT_TRANSLATE_NOOP("Options", "How many clips to order, shared among the chosen models"),
           .least = 1,
           .most = 16,
           .label = QT_TRANSLATE_NOOP("Options", "Candidates")}}},
        actionFields());
    return table;
}

const Fields<Brief>& Brief::setFields() {
    static const Fields<Brief> table{
        {&Brief::actions,
         {.key = "actions",
          .placeholder = "LIST",
          .help = QT_TRANSLATE_NOOP("Options", "The move set's actions, such as idle,walk,jump"),
          .label = QT_TRANSLATE_NOOP("Options", "Actions")}},
        {&Brief::directions,
         {.key = "directions",
          .placeholder = "LIST",
          .help = QT_TRANSLATE_NOOP("Options", "Its directions, such as e,n,s; by default all that have a still"),
          .label = QT_TRANSLATE_NOOP("Options", "Directions")}},
        {&Brief::skipsMirrors,
         {.key = "skip-mirrors",
          .placeholder = "",
          .help = QT_TRANSLATE_NOOP("Options", "Order nothing for a direction that the export can mirror"),
          .label = QT_TRANSLATE_NOOP("Options", "Mirror opposite directions")}},
        {&Brief::enough,
         {.key = "enough",
          .placeholder = "N",
          .help = QT_TRANSLATE_NOOP("Options", "Stop an action and direction at this many acceptable candidates"),
          .least = 1,
          .most = 10,
          .label = QT_TRANSLATE_NOOP("Options", "Acceptable")}},
        {&Brief::attempts,
         {.key = "attempts",
          .placeholder = "N",
          .help = QT_TRANSLATE_NOOP("Options", "Stop an action and direction after this many attempts"),
          .least = 1,
          .most = 20,
          .label = QT_TRANSLATE_NOOP("Options", "Attempts")}},
        {&Brief::limit,
         {.key = "limit",
          .placeholder = "DOLLARS",
          .help = QT_TRANSLATE_NOOP("Options", "The most that this move set may cost; 0 for the rest of the budget"),
          .least = 0,
          .most = largestBudget,
          .label = QT_TRANSLATE_NOOP("Options", "Spending")}},
    };
    return table;
}

const Fields<Brief>& Brief::fields() {
    static const Fields<Brief> table = joined(
        joined(clipFields(), setFields()),
        {{&Brief::memory,
          {.key = "memory",
           .placeholder = "JSON",
           .help = QT_TRANSLATE_NOOP("Options", "The other actions' choices, and the prompts that were edited")}}});
    return table;
}

}  // namespace cw
