<?xml version="1.0" encoding="UTF-8"?>
<?xml-model href="schema/navigation.xsd"?>
<navigation>
  <mode id="main">
    <module label="texts" href="/"/>
    <module label="about" href="/about"/>
  </mode>
</navigation>
