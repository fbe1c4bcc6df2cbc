#pragma once

#include "core/wording/wording.h"
#include "setup.h"

#include <QWizard>

namespace opwright::gui {

class Wizard : public QWizard {
    Q_OBJECT

public:
    enum Step { Environment, Toolchain, Ops, Review, Build, Result };

    /// `python`, or else the interpreter of `project`, is chosen from the start.
    explicit Wizard(const QString& python = {}, const QString& project = {});
    ~Wizard() override;

    /// While a job runs, this asks first, and the window closes once the job has stopped.
    void reject() override;

private:
    /// In the current language.
    void makePages(const Findings& aboutProject);
    void makeButtons();
    void followLanguage();
    void returnToPageBefore();
    void explainLog();
    void showReport();
    void offerFix(const Offer& offer);
    /// After a fix, the job goes on by itself unless it would now change something more.
    void resumeIfAgreed();
    void returnToReview();

    Setup m_setup;
    QString m_project;
    int m_pageBefore = Environment; ///< A change of language.
    bool m_resuming = false;
    bool m_closing = false;
};

} // namespace opwright::gui
