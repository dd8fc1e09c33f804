// Starts `ebn lsp`, and starts it again when asked or when its path changes.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = require("./package.json").contributes.languages.map(({ id }) => id);

let client;
let restarts = Promise.resolve(); // one at a time, or a server would be left behind

function program() {
  const chosen = vscode.workspace.getConfiguration("ebn").get("path") || "ebn";
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder && path.basename(chosen) !== chosen ? path.resolve(folder, chosen) : chosen;
}

async function start(outputChannel) {
  const command = program();
  const documentSelector = LANGUAGES.flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  const server = { command, args: ["lsp"] };
  client = new LanguageClient("ebn", "ebnlang", server, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    const message = `Cannot start "${command} lsp". Install ebnlang, or set ebn.path.`;
    vscode.window.showErrorMessage(message, "Open Settings").then((choice) => {
      if (choice) vscode.commands.executeCommand("workbench.action.openSettings", "ebn.path");
    });
  }
}

async function deactivate() {
  // A server that is slow to stop is ended by the client, which then rejects.
  if (client?.isRunning()) await client.stop().catch(() => {});
}

function activate(context) {
  const log = vscode.window.createOutputChannel("ebnlang", { log: true });
  const restart = () => (restarts = restarts.then(deactivate).then(() => start(log)));
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("ebn.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("ebn.path")) restart();
    }),
  );
  return restart();
}

module.exports = { activate, deactivate };
