#pragma once

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/project/project.h"

/// From what the artist asks of a storyboard to orders. A window needs a ModelChoice with keyOf(), suitsStory() and
/// storyWish(); an OrderBar with storyOffer(); storyDrafts() for the Outfitter; and a StoryInbox for what comes back.
namespace cw {

class Job;
class Store;

enum class StoryTask : std::uint8_t {
    Script,   ///< a language model expands a premise
    Rewrite,  ///< it rewrites a shot
    Panel,
    Take,
    Sound,
};

/// The kind of its orders' purpose, and its key in Generating::models.
[[nodiscard]] QString keyOf(StoryTask task);
[[nodiscard]] Medium mediumOf(StoryTask task);
[[nodiscard]] bool suitsStory(StoryTask task, const Model& model);

struct StoryAsk {
    StoryTask task = StoryTask::Panel;
    QStringList shots{};  ///< their ids; each gets its own orders. A sound starts in the first, and a script has none
    QString words{};      ///< the premise, what to change, what is heard, or more for a panel's or a take's prompt
    int count = 1;        ///< of panels or takes for each shot
    int seed = -1;        ///< below 0 for new ones
    double seconds = 0;   ///< of a script or a sound; 0 for half a minute, or for the shot's length
    bool isFromText = false;  ///< a take, though the shot has a panel
    bool loops = false;       ///< a sound
    QString track{};          ///< a sound's, by its id; empty for the first, which is made if need be
    int frame = 0;            ///< at which a sound starts, in its shot or else in the film
};

/// For the first of the shots, without the artist's settings. It never throws.
[[nodiscard]] Wish storyWish(const Project& project, const StoryAsk& ask, const Model& model);

struct StoryOffer {
    QList<Cost> costs{};  ///< one for each order
    QString obstacle{};   ///< translated sentences on why it cannot be ordered; empty if it can
    QString note{};       ///< the same on what the artist should know first
};

/// With the project's settings for `model`. A shot that has no picture to give gets the model's entry for words alone,
/// and a panel with pictures of its cast gets the entry that takes them, where the catalogue has one. It never throws.
[[nodiscard]] StoryOffer storyOffer(const Project& project, const StoryAsk& ask, const Model& model,
                                    const Catalogue& catalogue);
/// The same as drafts, with the pictures that they send put in the store. On any thread. Throws Error.
[[nodiscard]] QList<Draft> storyDrafts(const Project& project, const StoryAsk& ask, const Model& model,
                                       const Catalogue& catalogue, Store& store, const Job& job);

/// None for an order that is not a storyboard's.
[[nodiscard]] std::optional<StoryTask> storyTaskOf(const Order& order);
/// The id of the shot that it is for; empty if there is none.
[[nodiscard]] QString shotIdOf(const Order& order);

}  // namespace cw
