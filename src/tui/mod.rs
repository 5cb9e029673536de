pub fn run(_: crate::campaign::Campaign, _: &crate::command::Subject, _: &crate::config::Config) -> anyhow::Result<()> {
    Ok(())
}
