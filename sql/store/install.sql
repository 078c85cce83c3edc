-- The tables that outlive a run: the format's version, the stored logs and the list of runs.
create schema if not exists {{ schema }};

create table {{ schema }}.minedb_format (
    version integer not null,
    key_check varchar,
    demo boolean not null
);

insert into {{ schema }}.minedb_format values ({{ version }}, null, false);

create table {{ schema }}.minedb_lines (
    piece integer,
    line bigint,
    ts timestamp,
    client varchar,
    proxy varchar,
    forwarded_by varchar,
    agent varchar,
    host varchar,
    method varchar,
    path varchar,
    query varchar,
    status smallint,
    bytes bigint,
    referrer varchar,
    user_name varchar,
    cookies varchar,
    seconds_taken float,
    reason varchar,
    text varchar
);

create table {{ schema }}.minedb_pieces (
    piece integer,
    parent integer,
    parent_lines integer,
    head ubigint,
    passed_over ubigint,
    first_line bigint,
    lines integer,
    unfinished integer,
    file varchar,
    reading varchar,
    digests blob,
    landmarks blob
);

create table {{ schema }}.minedb_files (
    digest varchar,
    lines bigint,
    piece integer,
    span_start integer,
    span_stop integer
);

create table {{ schema }}.minedb_runs (
    run_id integer,
    started timestamp,
    seconds double,
    version varchar,
    inputs varchar[],
    options json,
    source varchar,
    timed boolean,
    visitors_by varchar,
    sessions bigint,
    transactions bigint,
    min_support double,
    min_count bigint,
    min_confidence double,
    t1 double,
    t2 double,
    detector varchar,
    cutoff double,
    itemsets bigint,
    rules bigint,
    highest_support double,
    itemsets_before bigint,
    rules_before bigint,
    truncated boolean,
    truncations varchar[],
    notes varchar[],
    timings json,
    preparation varchar,
    interface varchar,
    has_forgotten boolean
);
