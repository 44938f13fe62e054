function [board, orientation, info] = solver(tiles, boardSize, seconds)
%SOLVER The cheapest layout for the Tile Game, in the form of the MATLAB contest "Tiles".
%   [BOARD, ORIENTATION] = SOLVER(TILES, BOARDSIZE) lays the tiles on a board of
%   BOARDSIZE = [r c]. TILES is n-by-4, and a row lists a tile's edges clockwise from
%   north. BOARD is r-by-c, and holds tile numbers, with 0 for an empty cell.
%   ORIENTATION is n-by-1, and holds the number of each tile's edge that faces north.
%
%   SOLVER(TILES, BOARDSIZE, SECONDS) searches for at most that long: 10 by default,
%   and Inf for no limit. The search ends sooner once it has a proof.
%
%   [BOARD, ORIENTATION, INFO] = SOLVER(...) also gives INFO.cost, the proven
%   INFO.lower_bound, and INFO.optimal, which is true when the two are equal.
%
%   Example:
%     [board, orientation, info] = solver([1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1], [2 2])
%
%   See also FLOODIT.

narginchk(2, 3);
if nargin < 3
    seconds = [];
end
whole = {'real', 'finite', 'integer'};
validateattributes(tiles, {'numeric'}, [whole, {'2d', 'nonempty', 'ncols', 4, 'nonnegative'}], 'solver', 'tiles');
validateattributes(boardSize, {'numeric'}, [whole, {'numel', 2, 'positive'}], 'solver', 'boardSize');

boardSize = double(boardSize(:)');
problem = sprintf('{"r":%d,"c":%d,"tiles":%s}', boardSize, json_rows(tiles));
[info, answer] = run_tilewright('edges', problem, seconds, {});
board = reshape(answer.board, boardSize);
orientation = answer.orientation(:);
end
