<strings>
  <string key="link.used">This link has been used.</string>
  <string key="stage.unknown">No such stage.</string>
  <string key="stage.unrated">Rate {text}.</string>
  <string key="reason.needed">Say why.</string>
  <string key="form.taken">We have that one.</string>
</strings>
