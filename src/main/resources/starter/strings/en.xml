<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/strings.xsd"?>
<strings>
  <string key="home">Home</string>
  <string key="about">About</string>
  <string key="not-found">Page not found</string>
  <string key="footer">Made from XML files with Platen.</string>
</strings>
