function [moves, info] = floodit(board, varargin)
%FLOODIT The fewest moves that turn a Flood-It board into one colour.
%   MOVES = FLOODIT(BOARD) plays from the top left. BOARD is a numeric, logical or char
%   matrix, in which NaN or '.' is a hole. MOVES is a row of colours, of BOARD's class.
%
%   FLOODIT(BOARD, SECONDS) searches for at most that long: 10 by default, and Inf for
%   no limit. The search ends sooner once it has a proof.
%
%   FLOODIT(..., NAME, VALUE) changes the rules:
%     'Start'     [row col], 'top-left', 'top-right', 'bottom-left', 'bottom-right', 'centre'
%     'Wrap'      true: opposite sides of the board touch
%     'Diagonal'  true: cells touch at their corners too
%     'Free'      true: a move may recolour any region
%     'Lattice'   'square', 'hex', 'hex-columns' or 'triangle'
%     'Finish'    the colour that the board must end in, which need not be on it
%     'Links'     n-by-2: BOARD is a vector of a graph's cells, and each row joins two of them.
%                 'Start' is then a cell's number
%
%   [MOVES, INFO] = FLOODIT(...) also gives INFO.cost, the proven INFO.lower_bound, and
%   INFO.optimal, which is true when the two are equal. In a free game, INFO.at has a
%   row [row col] for each move.
%
%   Example:
%     moves = floodit(randi(6, 14), 'Start', 'centre')
%
%   See also SOLVER.

narginchk(1, Inf);
validateattributes(board, {'numeric', 'logical', 'char'}, {'2d', 'nonempty', 'real'}, 'floodit', 'board');
seconds = [];
if ~isempty(varargin) && isnumeric(varargin{1})
    seconds = varargin{1};
    varargin(1) = [];
end
[flags, rules] = rule_flags(varargin);

% The program sees the colours as 1, 2, 3 and so on, so that no value has to survive as text.
if ischar(board)
    holes = board == '.';
else
    holes = isnan(board);
end
filled = board(~holes);
[colours, ~, numbers] = unique([filled(:); finish_of(rules, board)]);
cells = NaN(size(board));
cells(~holes) = numbers(1:numel(filled));
if ~isempty(rules.Finish)
    flags{end + 1} = sprintf('--finish=%d', numbers(end));
end

[info, answer] = run_tilewright('flood', problem_of(cells, rules), seconds, flags);
played = zeros(1, 0);
if info.cost > 0
    played = str2double(answer.moves);
end
moves = reshape(colours(played), 1, info.cost);
if rules.Free
    info.at = zeros(0, 2);
    if info.cost > 0
        info.at = reshape(answer.at, info.cost, 2);
    end
end
end

function finish = finish_of(rules, board)
% The finish in the board's own class, which must be able to hold it.
finish = cast(rules.Finish, class(board));
if ~isempty(finish) && (ischar(board) ~= ischar(rules.Finish) || ~isequal(finish, rules.Finish))
    error('tilewright:input', 'the finish is no colour that a %s board can have', class(board));
end
end

function text = problem_of(cells, rules)
if ~rules.is_graph
    text = json_rows(cells);
    return
end
validateattributes(cells, {'numeric'}, {'vector'}, 'floodit', 'board');
links = '[]';
if ~isempty(rules.Links)
    validateattributes(rules.Links, {'numeric'}, {'ncols', 2, 'integer', 'positive'}, 'floodit', 'Links');
    links = json_rows(rules.Links);
end
row = json_rows(cells(:)');
text = ['{"cells":' row(2:end - 1) ',"links":' links '}'];
end

function [flags, rules] = rule_flags(pairs)
parser = inputParser;
parser.FunctionName = 'floodit';
parser.addParameter('Start', []);
parser.addParameter('Lattice', '', @ischar);
parser.addParameter('Finish', [], @isscalar);
parser.addParameter('Links', []);
switches = {'Wrap', 'Diagonal', 'Free'};
for name = switches
    parser.addParameter(name{1}, false, @(on) isscalar(on) && (islogical(on) || isnumeric(on)));
end
parser.parse(pairs{:});
rules = parser.Results;
rules.is_graph = ~any(strcmp(parser.UsingDefaults, 'Links'));

flags = {};
for name = switches
    if rules.(name{1})
        flags{end + 1} = ['--' lower(name{1})]; %#ok<AGROW> three at most
    end
end
if ~isempty(rules.Lattice)
    flags{end + 1} = ['--lattice=' rules.Lattice];
end
if ~isnumeric(rules.Start)
    flags{end + 1} = ['--start=' char(rules.Start)];
elseif ~isempty(rules.Start)
    validateattributes(rules.Start, {'numeric'}, {'numel', 2 - rules.is_graph, 'integer', 'positive'}, 'floodit', 'Start');
    place = sprintf('%d,', rules.Start);
    flags{end + 1} = ['--start=' place(1:end - 1)];
end
end
