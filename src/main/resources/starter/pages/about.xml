<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="../schema/page.xsd"?>
<page title="about">
  <content>
    <h1>About</h1>
    <p>Say here who you are.</p>
  </content>
</page>
