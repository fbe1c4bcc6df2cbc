// Stands in for the Python extension, runs Opwright's tasks, and notes what VS Code makes of them.
const fs = require("fs");
const vscode = require("vscode");

async function run(title)
{
    const task = (await vscode.tasks.fetchTasks()).find((each) => each.name.includes(title));
    const status = new Promise((resolve) => vscode.tasks.onDidEndTaskProcess(resolve));
    await vscode.tasks.executeTask(task);
    return (await status).exitCode;
}

/// Waits for one that has these words, and gives its message and the line that it leads to.
async function problemWith(words)
{
    for (;;) {
        for (const [file, problems] of vscode.languages.getDiagnostics()) {
            for (const {message,
                        range} of problems.filter((each) => each.message.includes(words))) {
                const text = await vscode.workspace.openTextDocument(file);
                return {message, file : file.fsPath, line : text.lineAt(range.start.line).text};
            }
        }
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
}

exports.activate = async () => {
    const {DRIVER_PYTHON, DRIVER_RESULT} = process.env;
    vscode.commands.registerCommand("python.interpreterPath", () => DRIVER_PYTHON);
    const seen = {report : await run("setup report"), check : await run("Check")};
    seen.finding = await problemWith("torch");
    const project = vscode.workspace.workspaceFolders[0].uri.fsPath;
    fs.writeFileSync(project + "/pyproject.toml", "[project]\nname = oops\n");
    await run("Check");
    seen.broken = await problemWith("cannot be read");
    fs.writeFileSync(DRIVER_RESULT, JSON.stringify(seen));
};
