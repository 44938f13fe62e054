function [info, answer] = run_tilewright(game, problem, seconds, flags)
%RUN_TILEWRIGHT Has the tilewright program solve one problem, given as JSON.
%   ANSWER is the program's whole answer, and INFO the part that both games share. The
%   program is the one that the variable TILEWRIGHT names, or else the one on the PATH.

program = getenv('TILEWRIGHT');
if isempty(program)
    program = 'tilewright';
end
words = [{program, game, 'solve', '-', '--format=json'}, time_flags(seconds), flags];
command = strjoin(cellfun(@quoted, words, 'UniformOutput', false), ' ');

% Both streams go to files, because MATLAB's SYSTEM would mix them.
folder = tempname();
mkdir(folder);
files = fullfile(folder, {'problem', 'answer', 'messages'});
cleanup = onCleanup(@() remove(folder));
write(files{1}, problem);
status = system([command ' <' quoted(files{1}) ' >' quoted(files{2}) ' 2>' quoted(files{3})]);

messages = strtrim(fileread(files{3}));
if status ~= 0
    fail(status, program, messages);
elseif ~isempty(messages)
    warning('tilewright:note', '%s', messages);
end
answer = jsondecode(fileread(files{2}));
info = struct('cost', answer.cost, 'lower_bound', answer.lower_bound, 'optimal', answer.optimal);
end

function flags = time_flags(seconds)
flags = {};
if isempty(seconds)
    return
end
validateattributes(seconds, {'numeric'}, {'scalar', 'real', 'nonnan', 'nonnegative'}, 'tilewright', 'seconds');
if isinf(seconds)
    flags = {'--time-limit=none'};
else
    flags = {sprintf('--time-limit=%f', seconds)};
end
end

function word = quoted(word)
if ispc()
    word = ['"' strrep(word, '"', '""') '"'];
else
    word = ['''' strrep(word, '''', '''\''''') ''''];
end
end

function fail(status, program, message)
BAD_INPUT = 2;
INTERRUPTED = 130;
if status == BAD_INPUT
    error('tilewright:input', '%s', message);
elseif status == INTERRUPTED
    error('tilewright:interrupted', 'tilewright was interrupted');
end
advice = 'Put tilewright on the PATH, or name it with setenv(''TILEWRIGHT'', FILE).';
error('tilewright:program', 'cannot run %s (status %d): %s\n%s', program, status, message, advice);
end

function write(file, text)
[stream, cause] = fopen(file, 'w');
if stream < 0
    error('tilewright:file', 'cannot write %s: %s', file, cause);
end
written = fwrite(stream, text);
if fclose(stream) ~= 0 || written < numel(text)
    error('tilewright:file', 'cannot write all of %s', file);
end
end

function remove(folder)
% DELETE would take brackets in the folder's name for a pattern.
if exist('OCTAVE_VERSION', 'builtin')
    confirm_recursive_rmdir(false, 'local');
end
rmdir(folder, 's');
end
