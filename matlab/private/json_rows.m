function text = json_rows(matrix)
%JSON_ROWS A matrix of whole numbers as a JSON array of rows, with null for NaN.
%   JSONENCODE would flatten a matrix that has one row or one column.

row = ['[' repmat('%.0f,', 1, size(matrix, 2) - 1) '%.0f],'];
rows = sprintf(row, full(double(matrix))');
text = ['[' strrep(rows(1:end - 1), 'NaN', 'null') ']'];
end
