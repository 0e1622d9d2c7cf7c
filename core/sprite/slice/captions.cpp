#include "core/sprite/slice/captions.h"

#include "core/sprite/slice/bodies.h"

namespace cw {
namespace {

constexpr int sameInk = 60;  // levels; small letters never reach their full colour

/// Drawn with a pen, where a spark is a blob.
bool isLetter(const Page& page, const Shape& piece, int height) {
    constexpr int leastHeight = 5;                   // px
    constexpr double tallest = 0.7, boldest = 0.42;  // of a pose's height; of its own
    const cv::Rect& box = piece.box();
    if (box.height < leastHeight || box.height > tallest * height) return false;
    cv::Mat1b ink = maskOf(piece.region, box) & page.ink(box);
    cv::copyMakeBorder(ink, ink, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    const int rim = cv::countNonZero(ink & ~shrunk(ink, 1));
    return 2.0 * piece.inkArea / std::max(rim, 1) <= boldest * box.height;
}

bool standInLine(const Shape& one, const Shape& other) {
    constexpr double leastRatio = 0.55, slack = 0.15;  // of the taller one's height
    const cv::Rect &a = one.box(), &b = other.box();
    const double tolerance = std::max(1.0, slack * std::max(a.height, b.height));
    return ratioOf(a.height, b.height) >= leastRatio && levelsApart(one.colour, other.colour) <= sameInk &&
           std::min(std::abs(a.y - b.y), std::abs(a.br().y - b.br().y)) <= tolerance;
}

/// Letters that follow each other, or one piece alone.
struct Word {
    cv::Rect box;
    const Shape* first = nullptr;
    int letters = 0;
};

std::vector<Word> wordsAmong(const Page& page, const std::vector<Shape>& pieces, int height) {
    std::vector<const Shape*> inOrder;
    for (const Shape& piece : pieces) inOrder.push_back(&piece);
    std::ranges::stable_sort(inOrder, {}, [](const Shape* piece) { return piece->box().x; });
    std::vector<Word> words;
    for (const Shape* piece : inOrder) {
        const int letters = isLetter(page, *piece, height) ? 1 : 0;
        const auto word = std::ranges::find_if(words, [&](const Word& one) {
            return letters > 0 && one.letters > 0 && gapBetween(one.box, piece->box()).x <= one.box.height &&
                   standInLine(*one.first, *piece);
        });
        if (word == words.end())
            words.push_back({piece->box(), piece, letters});
        else
            *word = {word->box | piece->box(), word->first, word->letters + 1};
    }
    return words;
}

bool areInOneType(const Word& one, const Word& other) {
    constexpr double sameHeight = 0.85;
    return ratioOf(one.box.height, other.box.height) >= sameHeight && (one.letters > 0) == (other.letters > 0) &&
           levelsApart(one.first->colour, other.first->colour) <= sameInk;
}

/// Whether its like is printed on the same line by most poses of the row, as a frame number is.
bool isRepeated(const Word& word, const std::vector<Word>& words, std::ptrdiff_t posesInRow, int height) {
    constexpr double leastShare = 0.7;
    const auto likes = std::ranges::count_if(words, [&](const Word& other) {
        return areInOneType(word, other) && std::abs(word.box.y - other.box.y) < height / 8;
    });
    return likes >= 2 && double(likes) >= leastShare * double(posesInRow);
}

bool isCaption(const Word& word, const std::vector<Word>& words, const std::vector<Shape>& bodies, int height) {
    constexpr double attached = 0.025, near = 0.12, far = 0.35;  // of a pose's height
    constexpr int leastOfText = 4;                               // fewer sparks may line up by chance
    const Shape& body = *std::ranges::min_element(bodies, {}, [&](const Shape& one) {
        const cv::Point gap = gapBetween(word.box, one.box());
        return std::hypot(std::max(gap.x, 0), std::max(gap.y, 0));
    });
    const bool isText = word.letters >= leastOfText;
    const double distance = distanceBetween(*word.first, body) / height;
    if (isText || middleOf(word.box).y >= body.box().br().y) return isText || distance > attached || word.letters > 0;
    if (distance <= attached && word.box.br().y > body.box().y) return false;
    const auto posesInRow =
        std::ranges::count_if(bodies, [&](const Shape& one) { return gapBetween(one.box(), body.box()).y < 0; });
    const bool isAbove = middleOf(word.box).y <= body.box().y, grey = isGrey(word.first->colour);
    if (isAbove && (distance > far || word.letters > 1 || (word.letters > 0 && grey))) return true;
    const bool isPlate = distance > near && (isAbove || grey) && word.box.height < far * height;
    return (word.letters > 0 || isPlate) && isRepeated(word, words, posesInRow, height);
}

/// The boxes of lines that are made of many equal strokes.
std::vector<cv::Rect> dashedLines(const std::vector<Shape>& pieces, int height) {
    constexpr int leastDashes = 8, thinInHeight = 25;
    std::vector<cv::Rect> lines;
    for (const Shape& piece : pieces) {
        const cv::Rect& box = piece.box();
        const auto covers = [&](const cv::Rect& line) { return (line & box) == box; };
        if (std::min(box.width, box.height) > height / thinInHeight || std::ranges::any_of(lines, covers)) continue;
        for (const bool isUpright : {false, true}) {
            cv::Rect line;
            int dashes = 0;
            for (const Shape& other : pieces) {
                const cv::Point offset = other.box().tl() - box.tl();
                if (std::abs(isUpright ? offset.x : offset.y) > 1 || std::abs(other.box().width - box.width) > 1 ||
                    std::abs(other.box().height - box.height) > 1)
                    continue;
                line |= other.box();
                ++dashes;
            }
            const int length = std::max(line.width, line.height), dash = std::max(box.width, box.height);
            constexpr int widestSpacing = 5;  // dashes
            if (dashes >= leastDashes && length >= height && length <= widestSpacing * dashes * dash)
                lines.push_back(padded(line, 2 * dash) &
                                (isUpright ? cv::Rect(line.x - 1, 0, line.width + 2, 1 << 20)
                                           : cv::Rect(0, line.y - 1, 1 << 20, line.height + 2)));
        }
    }
    return lines;
}

}  // namespace

void dropCaptions(const Page& page, const std::vector<Shape>& bodies, std::vector<Shape>& pieces) {
    const int height = usualHeight(bodies);
    std::vector<cv::Rect> printed = dashedLines(pieces, height);
    const std::vector<Word> words = wordsAmong(page, pieces, height);
    std::vector<Word> captions;
    // A large thing far from any pose is a pose of its own, or will find no owner.
    std::ranges::copy_if(words, std::back_inserter(captions), [&](const Word& word) {
        return (2 * word.box.height <= height || word.letters > 2) && isCaption(word, words, bodies, height);
    });
    for (const Word& word : words) {
        // Whatever is in the same type as a caption is one too, wherever it stands.
        const auto isSame = [&](const Word& caption) {
            return caption.first == word.first ||
                   (word.letters > 0 && caption.letters > 0 && areInOneType(word, caption));
        };
        // The margin takes dots, dashes and commas.
        if (std::ranges::any_of(captions, isSame))
            printed.push_back(padded(word.box, word.letters > 0 ? word.box.height / 2 : 0));
    }
    std::erase_if(pieces, [&](const Shape& piece) {
        return std::ranges::any_of(
            printed, [&](const cv::Rect& box) { return 2 * (box & piece.box()).area() > piece.box().area(); });
    });
}

}  // namespace cw
