## Octave's tests of solver and floodit. Answers are scored here, by rules of their own.

%!function cost = contest_cost (tiles, board, orientation)
%!  faces = zeros ([size(board) + 2, 4]);
%!  for place = find (board(:))'
%!    [row, col] = ind2sub (size (board), place);
%!    tile = board(place);
%!    faces(row + 1, col + 1, :) = circshift (tiles(tile, :), 1 - orientation(tile), 2);
%!  endfor
%!  across = abs (faces(:, 1:end-1, 2) - faces(:, 2:end, 4));
%!  down = abs (faces(1:end-1, :, 3) - faces(2:end, :, 1));
%!  left_off = tiles(setdiff (1:rows (tiles), board(:)), :);
%!  cost = sum ([across(:); down(:); left_off(:)]);
%!endfunction

%!function won = floods (board, moves)
%!  flood = false (size (board));
%!  flood(1) = true;
%!  for colour = [board(1), moves]
%!    do
%!      before = flood;
%!      flood |= conv2 (double (flood), [0 1 0; 1 0 1; 0 1 0], "same") & board == colour;
%!    until (isequal (flood, before))
%!  endfor
%!  won = all (flood(:));
%!endfunction

## The example costs 18 at best.
%!test
%! tiles = [1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1];
%! assert (contest_cost (tiles, [1 2; 3 4], [1; 1; 4; 1]), 30);
%! [board, orientation, info] = solver (tiles, [2 2]);
%! assert (contest_cost (tiles, board, orientation), 18);
%! assert (info, struct ("cost", 18, "lower_bound", 18, "optimal", true));

## Single rows, columns and tiles keep the contest's shapes.
%!test
%! rand ("state", 1);
%! for shape = [1 1 1; 1 3 3; 3 1 3; 2 3 4; 3 2 8; 2 2 1; 1 1 4]'
%!   tiles = randi ([0 9], shape(3), 4);
%!   [board, orientation, info] = solver (tiles, shape(1:2), Inf);
%!   assert ([size(board), size(orientation)], [shape', 1]);
%!   assert (contest_cost (tiles, board, orientation), info.cost);
%! endfor

## A short time gives a layout and a bound.
%!test
%! rand ("state", 2);
%! tiles = randi ([0 99], 120, 4);
%! [board, orientation, info] = solver (uint8 (tiles), int32 ([10 12]), 0.1);
%! assert (contest_cost (tiles, board, orientation), info.cost);
%! assert (info.lower_bound < info.cost && ! info.optimal);

## The largest values arrive exactly.
%!test
%! [~, ~, info] = solver ([1e9 999999999 1e9 1e9], [1 1]);
%! assert (info.cost, 3999999999);

%!error <4 columns> solver ([1 2 3], [1 1])
%!error <integer> solver ([1 2 3 4.5], [1 1])
%!error <boardSize> solver ([1 2 3 4], 2)
%!error <seconds> solver ([1 2 3 4], [1 1], -1)
%!error <limit of 1,000,000,000> solver ([1 2 3 2e9], [1 1])

## A board is flooded in its proven optimum.
%!test
%! board = reshape ("0034052134113054201254451151132411331514444135335253011542404014", 8, 8)';
%! [moves, info] = floodit (board, Inf);
%! assert (floods (board, moves) && ! floods (board, moves(1:end-1)));
%! assert (info, struct ("cost", 13, "lower_bound", 13, "optimal", true));

%!assert (floodit ([0.5; -7; Inf]), [-7 Inf])
%!assert (floodit (uint8 ([9 200 9])), uint8 ([200 9]))
%!assert (floodit ([true false]), false)
%!assert (floodit (["rg"; ".b"]), "gb")
%!assert (floodit ([1 NaN; 2 3]), [2 3])
%!assert (floodit (5), zeros (1, 0))
%!assert (floodit ([0 1 0 1 0], "Start", "centre"), [1 0])
%!assert (floodit ([1 2 3; 1 2 3], 5, "start", [1 3]), [2 1])
%!assert (floodit ([1 2 1], "Wrap", true), 2)
%!assert (floodit ([1 2; 2 1], "Diagonal", true), 2)
%!assert (floodit ([1 2; 3 1], "Lattice", "hex-columns", "Finish", 1), floodit ([1 2 3 1], "Links", [1 2; 1 3; 2 3; 2 4; 3 4], "Finish", 1))
%!assert (numel (floodit ([2 1; 1 3], "Lattice", "hex", "Start", [1 2])), 2)
%!assert (floodit ("ab", "Finish", "z"), "bz")
%!assert (floodit ([7; 8; 9], "Links", [1 3; 3 2], "Start", 2), [9 7])
%!error <no colour that a uint8> floodit (uint8 ([1 2]), "Finish", 300)

## A free game says where to play.
%!test
%! [moves, info] = floodit ([1 1 2 1; 1 1 1 1], "Free", true);
%! assert (numel (moves), 1);
%! assert (isequal (info.at, [1 3]), moves == 1);
%! [~, info] = floodit ([1 1], "Free", true);
%! assert (size (info.at), [0 2]);

%!error <off the 1x2 board> floodit ([1 2], "Start", [3 3])
%!error <it's \$HOME> floodit ([1 2], "Start", "it's $HOME")
%!error <board> floodit ({1, 2})

## A missing program is named, and no files are left behind.
%!test
%! [program, files] = deal (getenv ("TILEWRIGHT"), readdir (tempdir ()));
%! unwind_protect
%!   floodit ([1 2]);
%!   setenv ("TILEWRIGHT", "no such program");
%!   fail ("floodit ([1 2])", "cannot run no such program");
%! unwind_protect_cleanup
%!   setenv ("TILEWRIGHT", program);
%! end_unwind_protect
%! assert (readdir (tempdir ()), files);
