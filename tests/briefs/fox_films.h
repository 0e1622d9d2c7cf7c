#pragma once

#include "tests/support/fakes/fake_provider.h"
#include "tests/support/files.h"
#include "tests/support/filmed.h"

namespace cw::test {

/// A model that films the fox well, but for its run, in which it stands frozen. Each clip is a file of its own.
inline FakeProvider::Maker filmByPrompt() {
    const auto film = [](const Shot& shot) { return bytesOf(Filmed(shot).path); };
    static const QByteArray walk = film({.frameCount = 50}), idle = film({.move = Move::Idle, .frameCount = 50}),
                            frozen = film({.frameCount = 30, .faults = {.frozenFrames = 30}});
    return [](const FakeSubmit& submit) {
        const QString prompt = submit.input["prompt"].toString();
        const QByteArray padding = QByteArray::fromHex("0000000c") + "free" + QByteArray::number(1000 + submit.index);
        return QList<FakeFile>{{(prompt.contains("runs")       ? frozen
                                 : prompt.contains("breathes") ? idle
                                                               : walk) +
                                padding}};
    };
}

}  // namespace cw::test
