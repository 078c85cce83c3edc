-- Gives a staged table its lasting name.
alter table {{ table }} rename to {{ name }};
