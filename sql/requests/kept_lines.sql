-- The runs of lines, among some of a piece, that are not forgotten. They count from the first.
with numbered as (
    select line - {{ first_line }} as place, line - row_number() over (order by line) as run
    from stored_lines
    where piece = {{ piece }} and line between {{ first_line }} and {{ first_line + lines - 1 }}
)

select min(place), max(place) + 1 from numbered group by run
