<page roles="signed-in">
  <param name="id" type="integer"/>
  <form name="edit">
    <field name="title"/>
    <field name="version"/>
    <update record="note"><where name="id" from="id"/><where name="owner" from="user"/></update>
  </form>
  <form name="delete" redirect="/">
    <delete record="note"><where name="id" from="id"/><where name="owner" from="user"/></delete>
  </form>
</page>
